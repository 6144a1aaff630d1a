"""The forecast: an encounter fought out many times on the real rules and map. No Qt."""

from desktop_app.forecast.result import Forecast
from desktop_app.forecast.simulate import MOST_RUNS, forecast

__all__ = ["MOST_RUNS", "Forecast", "forecast"]
