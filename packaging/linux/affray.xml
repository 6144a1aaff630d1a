<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-affray">
    <comment>Affray encounter</comment>
    <icon name="affray"/>
    <glob pattern="*.affray"/>
  </mime-type>
</mime-info>
