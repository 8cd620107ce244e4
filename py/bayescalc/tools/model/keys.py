"""The settings of `model`."""

from bayescalc.core import keys
from bayescalc.core.case import PATIENT
from bayescalc.core.keys import APPLY_TO, LEVEL, SEED, AnyKey, Key, Syntax
from bayescalc.core.notes import BadValue
from bayescalc.data import cohort
from bayescalc.data.one_patient import UNIT, VALUE, confirmation
from bayescalc.tools.costs import COST_RATIO, UNIT_COSTS

Text = Key[str | None]
KINDS = ("number", "log", "category")
VERDICTS = ("keep", "leave_out")


def _verdict(text: str) -> str:
    """The page adds a mark of the column's values, so that its answer binds no others."""
    if text.partition(" ")[0] not in VERDICTS:
        raise BadValue("error.not_a_choice", options=", ".join(VERDICTS))
    return text


MODEL: Text = Key("model", Syntax("text", str, longest=300_000), None)
PREDICTORS: Text = Key("predictors", keys.NAMES, None)
KIND: Text = Key("as.COLUMN", keys.choice(KINDS), None, label="model.options.kinds")
REFERENCE: Text = Key("reference.COLUMN", keys.TEXT, None, label="field.reference")
NAME: Text = Key("name", keys.TEXT, None, label="model.name")
COLUMN_UNIT: Text = Key("unit.COLUMN", UNIT, None, label="field.column_unit")
SELECTION = Key("selection", keys.choice(("none", "backward")), "none")
VALIDATION = Key("validation", keys.choice(("bootstrap", "split")), "bootstrap")
REPLICATES = Key("replicates", keys.whole_between(50, 2000), 200)
SPLIT: Text = Key("split", keys.TEXT, None)
TRAINING: Text = Key("training", keys.NAMES, None)
HELD_OUT: Text = Key("held_out", keys.NAMES, None)
GROUP: Text = Key("group", keys.TEXT, None)
COVARIATES: Text = Key("covariates", keys.NAMES, None)
IMPUTATIONS = Key("imputations", keys.whole_between(10, 1000), 100)
UNSEEN: Text = Key("unseen.COLUMN", Syntax("text", _verdict, options=VERDICTS), None, label="field.unseen")
PATIENTS_VALUE: Text = Key(f"{PATIENT}COLUMN", VALUE, None, label="one_patient.title")
BY_COLUMN = (KIND, REFERENCE, COLUMN_UNIT, UNSEEN, PATIENTS_VALUE, confirmation(PATIENTS_VALUE))
OF_COUNTING: tuple[AnyKey, ...] = (GROUP, COVARIATES, IMPUTATIONS)

ALL: tuple[AnyKey, ...] = (
    *(PREDICTORS, *cohort.SELECTION_KEYS, SELECTION, VALIDATION, REPLICATES, SPLIT, TRAINING, HELD_OUT),
    *(COST_RATIO, *UNIT_COSTS, APPLY_TO, *OF_COUNTING, NAME, *BY_COLUMN, LEVEL, SEED, MODEL),
)
