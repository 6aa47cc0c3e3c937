"""The signs of an untidy table. Actions propose from them, and tidiness is measured by them."""
