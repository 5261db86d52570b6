import pytest
from cases import check_case, load_cases

CASES = list(load_cases())
FIRST_OF_EACH_FILE = {name.partition(":")[0]: case for name, case in reversed(CASES)}


@pytest.mark.parametrize("case", [case for _, case in CASES], ids=[name for name, _ in CASES])
def test_case(case, tmp_path):
    check_case(case, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("file", sorted(FIRST_OF_EACH_FILE))
def test_the_first_case_holds_in_a_real_process(file, tmp_path):
    check_case({"process": True, **FIRST_OF_EACH_FILE[file]}, tmp_path)
