"""Recipes: one file's settings and corrections, kept in a form that fits the next file."""

from .fit import Fit, fit_recipe
from .format import Recipe, load_recipe
from .save import save_recipe

__all__ = ["Fit", "Recipe", "fit_recipe", "load_recipe", "save_recipe"]
