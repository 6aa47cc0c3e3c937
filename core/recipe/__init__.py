"""Recipes: a job's settings and decisions, kept in a form that fits the next files."""

from .fit import Fit, fit_recipe
from .format import Recipe
from .save import save_recipe
from .text import is_recipe, load_recipe

__all__ = ["Fit", "Recipe", "fit_recipe", "is_recipe", "load_recipe", "save_recipe"]
