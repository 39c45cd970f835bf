"""The generator's keys. A data set may translate every name, but it keeps these."""

from collections.abc import Mapping

from kyberlink_rules.ffg.sheet import id_of


def _table(pairs: str) -> dict[str, str]:
    return {key: id for key, _, id in (pair.partition("=") for pair in pairs.split())}


def id_in(table: Mapping[str, str], key: str, name: str = "") -> str:
    """One that is not in the table goes by its name, or else by its key."""
    return table.get(key) or id_of(name) or id_of(key)


CHARACTERISTICS = _table("BR=brawn AG=agility INT=intellect CUN=cunning WIL=willpower PR=presence")
SKILLS = _table(
    "ASTRO=astrogation ATHL=athletics BRAWL=brawl CHARM=charm COERC=coercion COMP=computers"
    " COOL=cool COORD=coordination CORE=knowledge_core_worlds CYBER=cybernetics DECEP=deception"
    " DISC=discipline EDU=knowledge_education GUNN=gunnery LEAD=leadership LORE=knowledge_lore"
    " LTSABER=lightsaber MECH=mechanics MED=medicine MELEE=melee NEG=negotiation"
    " OUT=knowledge_outer_rim PERC=perception PILOTPL=piloting_planetary PILOTSP=piloting_space"
    " RANGHVY=ranged_heavy RANGLT=ranged_light RESIL=resilience SKUL=skulduggery STEAL=stealth"
    " SURV=survival SW=streetwise UND=knowledge_underworld VIGIL=vigilance WARF=knowledge_warfare"
    " XEN=knowledge_xenology"
)
# A file has no names for its talents. These are the ones that Kyberlink plays, and their kin.
TALENTS = _table(
    "ADV=adversary BAL=balance CONV=convincing_demeanor DEDI=dedication DURA=durable FORAG=forager"
    " FORCERAT=force_rating INSIGHT=insight INTENSFOC=intense_focus LETHALBL=lethal_blows"
    " OVEREM=overwhelm_emotions PARRY=parry QUICKDR=quick_draw REFLECT=reflect"
    " SENSDANG=sense_danger SENSDEMO=sense_emotions SIXSENSE=sixth_sense STRSMART=street_smarts"
    " SUPREF=superior_reflexes TOUCH=touch_of_fate UNCANREAC=uncanny_reactions"
    " UNCANSENS=uncanny_senses TOUGH=toughened PARRYIMP=parry_improved PARRYSUP=parry_supreme"
    " REFLECTIMP=reflect_improved REFLECTSUP=reflect_supreme UNARMPARRY=unarmed_parry"
    " ATARU=ataru_technique MAKTECH=makashi_technique NIMTECH=niman_technique"
    " SHIENTECH=shien_technique SORESUTECH=soresu_technique"
)
POWERS = _table(
    "BATMED=battle_meditation BIND=bind ENHANCE=enhance FORSEE=foresee HEALHARM=heal_harm"
    " INFLUENCE=influence MISDIR=misdirect MISDIRECT=misdirect MOVE=move PROTUNL=protect_unleash"
    " SEEK=seek SENSE=sense EBBFLOW=ebb_flow JERINF=jerserra_s_influence WARFOR=warde_s_foresight"
)
# By the number that ends a Control's key.
CONTROLS = {
    "battle_meditation": _table("1=orders 2=planetary"),
    "bind": _table("1=strain 2=shift"),
    "enhance": _table(
        "1=coordination 2=resilience 3=leap 4=piloting_planetary 5=brawl 6=vertical"
        " 7=piloting_space 8=brawn 9=agility 0=maneuver"
    ),
    "foresee": _table("1=initiative 2=defense 3=maneuver"),
    "heal_harm": _table("1=medicine 2=strain 3=status 4=critical"),
    "influence": _table("1=mind 2=skills"),
    "misdirect": _table("1=disguise 2=illusion 3=threat"),
    "move": _table("1=hurl 2=pull 3=fine"),
    "protect_unleash": _table("1=advantage 2=all_attacks 3=destiny"),
    "seek": _table("1=skills 2=target 3=pierce"),
    "sense": _table("1=defense 2=thoughts 3=offense"),
}
QUALITIES = _table(
    "AUTOFIRE=auto_fire LIMITEDAMMO=limited_ammo SLOWFIRING=slow_firing STUNDAMAGE=stun_damage"
    " STUNSETTING=stun_setting"
) | {
    key: key.lower()
    for key in (
        *("ACCURATE", "BLAST", "BREACH", "BURN", "CONCUSSIVE", "CORTOSIS", "CUMBERSOME"),
        *("DEFENSIVE", "DEFLECTION", "DISORIENT", "ENSNARE", "GUIDED", "INACCURATE", "INFERIOR"),
        *("ION", "KNOCKDOWN", "LINKED", "PIERCE", "PREPARE", "STUN", "SUNDER", "SUPERIOR"),
        *("UNWIELDY", "VICIOUS"),
    )
}
# Each with the lightsaber that it makes with an ordinary crystal.
HILTS = _table(
    "BROADSABERHILT=BROADSABER GRLIGHTSABERHILT=GRLIGHTSABER LIGHTFOILHILT=LIGHTFOIL"
    " LTSABERBASICHILT=LTSABERBASIC LTSABERCROSSHILT=LTSABERCROSSG LTSABERDBLHILT=LTSABERDBL"
    " LTSABERGUASHHILT=LTSABERGUASH LTSABERPIKEHILT=LTSABERPIKE LTSABERSHOTOHILT=LTSABERSHOTO"
    " LTSABERTEMGUAPIKEHILT=LTSABERTEMGUAPIKE SABERCANEHILT=SABERCANE"
)
SMALL_SPECIES = (
    *("ALEENA", "CHADRA", "DEFEL", "EWOK", "GOSSAM", "JAWA", "ORTOLAN", "SNIVVIAN", "SQUIB"),
    *("TOYDARIAN", "UGNAUGHTS"),
)
