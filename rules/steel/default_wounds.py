"""The wound table that Affray comes with. Its figures and wording are its own, and a GM can replace it."""

DEFAULT_WOUNDS = """\
kind, zone, level, shock, pain, blood, effect, wound
cut, head, 1, 2, 3, 1, , split eyebrow
cut, head, 2, 4, 5, 2, , scalp laid open
cut, head, 3, 7, 8, 4, knockout, cheek cut to the bone
cut, head, 4, 10, 12, 7, knockout, skull notched
cut, head, 5, 14, 16, 10, dead, skull cloven
cut, torso, 1, 1, 2, 0, , long scratch
cut, torso, 2, 3, 4, 1, , gash along the ribs
cut, torso, 3, 5, 7, 3, , flank opened
cut, torso, 4, 8, 10, 6, knockout, ribs hewn through
cut, torso, 5, 13, 15, 10, dead, cut nearly in two
cut, arm, 1, 1, 2, 0, , nicked knuckles
cut, arm, 2, 2, 4, 1, , forearm slashed
cut, arm, 3, 4, 6, 3, drop, sinews parted
cut, arm, 4, 7, 9, 5, drop, arm hangs useless
cut, arm, 5, 10, 13, 9, drop + knockout, arm hewn off
cut, leg, 1, 1, 2, 0, , scored shin
cut, leg, 2, 3, 4, 1, , thigh slashed
cut, leg, 3, 5, 6, 3, knockdown, calf cut deep
cut, leg, 4, 7, 9, 6, knockdown, hamstrung
cut, leg, 5, 11, 14, 10, knockdown + knockout, leg hewn off
thrust, head, 1, 2, 3, 1, , torn ear
thrust, head, 2, 4, 6, 2, , cheek pierced
thrust, head, 3, 7, 9, 5, knockout, point under the jaw
thrust, head, 4, 11, 13, 9, knockout, throat pierced
thrust, head, 5, 14, 16, 10, dead, point through the eye
thrust, torso, 1, 1, 2, 0, , shallow prick
thrust, torso, 2, 2, 4, 2, , point turned by a rib
thrust, torso, 3, 5, 7, 5, , stabbed in the side
thrust, torso, 4, 8, 11, 8, knockout, lung pierced
thrust, torso, 5, 13, 15, 10, dead, run through the heart
thrust, arm, 1, 1, 1, 0, , grazed wrist
thrust, arm, 2, 2, 3, 1, , upper arm pricked
thrust, arm, 3, 4, 6, 2, drop, hand pierced
thrust, arm, 4, 6, 8, 4, drop, elbow spitted
thrust, arm, 5, 9, 12, 8, drop + knockout, point deep in the armpit
thrust, leg, 1, 1, 1, 0, , grazed hip
thrust, leg, 2, 2, 3, 1, , calf pricked
thrust, leg, 3, 4, 6, 3, , thigh run through
thrust, leg, 4, 7, 9, 5, knockdown, knee spitted
thrust, leg, 5, 9, 12, 10, knockdown + knockout, great vein opened
bash, head, 1, 3, 2, 0, , ears ringing
bash, head, 2, 5, 4, 1, , nose broken
bash, head, 3, 8, 7, 1, knockout, jaw broken
bash, head, 4, 12, 11, 3, knockdown + knockout, skull cracked
bash, head, 5, 15, 16, 6, dead, skull stove in
bash, torso, 1, 2, 1, 0, , bruised
bash, torso, 2, 3, 3, 0, , winded
bash, torso, 3, 6, 6, 0, , rib cracked
bash, torso, 4, 9, 10, 3, knockdown + knockout, ribs driven in
bash, torso, 5, 14, 15, 7, dead, chest crushed
bash, arm, 1, 1, 1, 0, , stinging fingers
bash, arm, 2, 3, 3, 0, , arm numbed
bash, arm, 3, 5, 6, 0, drop, fingers broken
bash, arm, 4, 8, 9, 1, drop, forearm snapped
bash, arm, 5, 11, 13, 3, drop + knockout, shoulder shattered
bash, leg, 1, 1, 1, 0, , barked shin
bash, leg, 2, 3, 3, 0, , thigh deadened
bash, leg, 3, 5, 5, 0, knockdown, knee wrenched
bash, leg, 4, 8, 9, 1, knockdown, shin snapped
bash, leg, 5, 11, 13, 4, knockdown + knockout, hip shattered
"""
