"""One file for each Force skill."""

from .apportation import APPORTATION
from .beast_rouser import BEAST_ROUSER
from .beast_soother import BEAST_SOOTHER
from .blind_fighting import BLIND_FIGHTING
from .body_control import BODY_CONTROL
from .breaking_blow import BREAKING_BLOW
from .combat_sense import COMBAT_SENSE
from .confuse import CONFUSE
from .control_energy import CONTROL_ENERGY
from .control_other import CONTROL_OTHER
from .control_temperature import CONTROL_TEMPERATURE
from .deflect_energy import DEFLECT_ENERGY
from .deflect_missile import DEFLECT_MISSILE
from .doppleganger import DOPPLEGANGER
from .energy_sense import ENERGY_SENSE
from .false_aura import FALSE_AURA
from .flying_leap import FLYING_LEAP
from .force_alchemy import FORCE_ALCHEMY
from .force_grip import FORCE_GRIP
from .force_lightning import FORCE_LIGHTNING
from .force_shout import FORCE_SHOUT
from .force_strike import FORCE_STRIKE
from .force_suppression import FORCE_SUPPRESSION
from .hallucination import HALLUCINATION
from .harmony import HARMONY
from .healing import HEALING
from .hold_breath import HOLD_BREATH
from .imbue_crystal import IMBUE_CRYSTAL
from .immovable_stance import IMMOVABLE_STANCE
from .insignificance import INSIGNIFICANCE
from .levitation import LEVITATION
from .life_extension import LIFE_EXTENSION
from .light_walk import LIGHT_WALK
from .magnify_senses import MAGNIFY_SENSES
from .malacia import MALACIA
from .meditation import MEDITATION
from .mindlink import MINDLINK
from .object_read import OBJECT_READ
from .read_thoughts import READ_THOUGHTS
from .send_thoughts import SEND_THOUGHTS
from .sense_force import SENSE_FORCE
from .steal_vitality import STEAL_VITALITY
from .suggest import SUGGEST

SKILLS = (
    APPORTATION,
    BEAST_ROUSER,
    BEAST_SOOTHER,
    BLIND_FIGHTING,
    BODY_CONTROL,
    BREAKING_BLOW,
    COMBAT_SENSE,
    CONFUSE,
    CONTROL_ENERGY,
    CONTROL_OTHER,
    CONTROL_TEMPERATURE,
    DEFLECT_ENERGY,
    DEFLECT_MISSILE,
    DOPPLEGANGER,
    ENERGY_SENSE,
    FALSE_AURA,
    FLYING_LEAP,
    FORCE_ALCHEMY,
    FORCE_GRIP,
    FORCE_LIGHTNING,
    FORCE_SHOUT,
    FORCE_STRIKE,
    FORCE_SUPPRESSION,
    HALLUCINATION,
    HARMONY,
    HEALING,
    HOLD_BREATH,
    IMBUE_CRYSTAL,
    IMMOVABLE_STANCE,
    INSIGNIFICANCE,
    LEVITATION,
    LIFE_EXTENSION,
    LIGHT_WALK,
    MAGNIFY_SENSES,
    MALACIA,
    MEDITATION,
    MINDLINK,
    OBJECT_READ,
    READ_THOUGHTS,
    SEND_THOUGHTS,
    SENSE_FORCE,
    STEAL_VITALITY,
    SUGGEST,
)
