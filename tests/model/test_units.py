import numpy as np
import pytest

from bpdesk.core.errors import BpdeskError
from bpdesk.data.reading import read_table
from bpdesk.data.variables import describe, raw_inputs


def test_new_rows_in_another_unit_are_refused(tmp_path):
    def table(unit):
        path = tmp_path / "rows.csv"
        path.write_text("depth,load\n" + "".join(f"{n}.5{unit},{n}\n" for n in range(6)), encoding="utf-8")
        return read_table(path)

    trained = [describe(table(" mm")["depth"], np.arange(6))]
    for unit in (" mm", ""):
        assert raw_inputs(table(unit), trained).values[0, 0] == 0.5
    with pytest.raises(BpdeskError, match="in cm here, but the model was trained on mm"):
        raw_inputs(table(" cm"), trained)
