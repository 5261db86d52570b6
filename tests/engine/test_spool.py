import random

from postrender.engine import spool


def test_every_record_can_be_read_at_any_time_whether_in_memory_or_in_the_file(monkeypatch):
    monkeypatch.setattr(spool, "_MEMORY_LIMIT", 200)
    monkeypatch.setattr(spool, "_BUFFER_BYTES", 50)
    rng = random.Random(0)
    spooled, expected = spool.Spool(), []
    for _ in range(100):
        records = [rng.randbytes(rng.choice([0, 5, 30])) for _ in range(rng.randint(1, 3))]
        spooled.append(*records)
        expected += records
        assert list(spooled) == expected
