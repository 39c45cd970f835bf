"""The rulings that a table may switch. Each is a field of `GurpsSettings`."""

RULINGS = {
    "apportation_scale": "Multiplies every weight in Apportation's table. At 10, up to 10 kg is"
    " free, a tonne is −3, and each further tonne another −1.",
    "rule_of_16": "A resisted skill counts as at most 16, or the subject's resistance if higher.",
    "contests_always_repeat": "A second Quick Contest on one subject within five minutes is a"
    " repeated attempt even after a win. Otherwise only a loss counts, as for any other roll.",
    "deflect_lightning": "Deflect Energy is a defence against Force Lightning.",
    "shout_spares_friends": "Force Shout passes over those on the user's own side.",
    "dark_skills_earn_a_point": "Whether a player character's use of a Dark Side skill earns a Dark"
    " Side Point. With ask, its card offers you a button.",
    "declare_defenses_first": "Anyone without Combat Sense chooses a defence before the attack is"
    " rolled.",
}
