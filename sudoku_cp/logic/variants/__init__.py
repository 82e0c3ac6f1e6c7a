"""A setter's repertoire. It reads constraints, never the kind of a rule, so it serves any rule.

A `Clue` is what a player considers at once: a rule, a sum that follows from several, or two rules
together. Its `Filter` says what it excludes, from a table of its fillings where that is short
enough. The techniques differ in which clues they ask, and trials chain the answers. Each
yields `Finding`s, which get their words only if a player is to read them.
"""
