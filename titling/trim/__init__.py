"""The `trim` method's stages.

units -> clauses -> statements -> edits -> compose -> ranking. Rules decide what may be said;
learned weights decide what is worth saying.
"""
