"""A HelmRelease's variables give what Flux's substitution gives."""

import pytest
from support import call, environment, postrender, read, tool

RELEASE = """\
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web}
spec:
  values: {unused: "${OTHER}"}
  postRenderers:
  - kustomize:
      patches:
      - target: {kind: Thing, name: "${APP}"}
        patch: |
          - op: add
            path: /spec
            value:
              count: ${COUNT}
              quoted: "${COUNT}"
              list: [${APP}, "a-${APP}"]
              ${APP}-key: ${UNSET:=5}
              same: ${SAME:-x}-${SAME:-x}
              differing: ${MIXED:=a}-${MIXED:=b}
              nested: ${ABSENT:=${APP}.local}
              inQuotes: ${WORD:="true"}
              escaped: $${APP} $$ $APP $$${APP} $${{ text }}
              functions: ${APP^^} ${APP:1:2} ${APP/e/E} ${APP#w} ${APP%b}
"""
THING = "{apiVersion: example.com/v1, kind: Thing, metadata: {name: web}}\n"
VALUES = ["--var", "APP=web", "--var", "COUNT=3"]


@pytest.mark.parametrize("extra", [[], ["-f", "-"], ["-f", "-", *VALUES]])
def test_the_values_are_those_of_flux(extra, tmp_path):
    (tmp_path / "release.yaml").write_text(RELEASE)
    profile = postrender("import", "release.yaml", *extra, stdin=THING, cwd=tmp_path).stdout
    assert "OTHER" not in profile
    (tmp_path / "profile.yaml").write_text(profile)
    (ours,) = read(postrender("-p", "profile.yaml", *VALUES, stdin=THING, cwd=tmp_path).stdout)

    (release,) = read(call(tool("flux"), "envsubst", stdin=RELEASE, env=environment(APP="web", COUNT="3")).stdout)
    ((operation,),) = read(release["spec"]["postRenderers"][0]["kustomize"]["patches"][0]["patch"])
    assert ours["spec"] == operation["value"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_gives_the_same_profile(encoding, tmp_path):
    (tmp_path / "clean.yaml").write_text(RELEASE)
    (tmp_path / "saved.yaml").write_text(RELEASE.rstrip(), encoding=encoding, newline="\r\n")
    assert postrender("import", tmp_path / "saved.yaml").stdout == postrender("import", tmp_path / "clean.yaml").stdout
