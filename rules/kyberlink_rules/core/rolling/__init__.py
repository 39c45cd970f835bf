"""Dice, and the checks that they are rolled for."""
