"""The `trim` method's stages.

For Chinese: units -> clauses -> statements -> edits -> compose -> ranking. Rules decide what may
be said; learned weights decide what is worth saying. `english` stands alone.
"""
