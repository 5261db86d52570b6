"""Rewrites the files that are made from the transforms' declarations."""

from pathlib import Path

from postrender.manual.json_schema import schema_text
from postrender.manual.reference_page import reference_page
from postrender.manual.topics import built_in_transforms
from postrender.manual.warnings_page import warnings_page

ROOT = Path(__file__).resolve().parent.parent


def generated() -> dict[Path, str]:
    return {
        ROOT / "docs" / "transforms.md": reference_page(),
        ROOT / "docs" / "warnings.md": warnings_page(),
        ROOT / "profile.schema.json": schema_text(built_in_transforms()),
    }


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_bytes(text.encode())
