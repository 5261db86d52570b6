"""The scripts of examples/platform, run with real Helm in a Git repository of their own."""

import shutil

import pytest
from support import call, commit_all
from workbench import EXAMPLES, home, snapshot

pytestmark = pytest.mark.slow


class Repository:
    def __init__(self, directory, helm):
        self.root = shutil.copytree(EXAMPLES / "platform", directory / "platform")
        self._env = {name: value for name, value in home(directory, helm).items() if not name.startswith("GIT_")}

    def run(self, *command, status=0):
        return call(*command, cwd=self.root, env=self._env, status=status)

    def commit(self):
        commit_all(self.root, self._env)

    def keep_only_prod(self):
        """A third of the time, for tests in which the environments do not differ."""
        for name in ("dev", "staging"):
            (self.root / "environments" / f"{name}.yaml").unlink()
            shutil.rmtree(self.root / "rendered" / name)

    def edit(self, path, old, new):
        text = (self.root / path).read_text()
        assert old in text
        (self.root / path).write_text(text.replace(old, new))

    def ci(self, status=0):
        return self.run("./ci.sh", "HEAD", status=status)

    def comment(self, environment):
        return (self.root / "comments" / f"{environment}.md").read_text()


@pytest.fixture
def repository(tmp_path):
    made = Repository(tmp_path, "helm4")
    made.keep_only_prod()
    made.commit()
    return made


@pytest.mark.parametrize("helm", ["helm3", "helm4"])
def test_the_example_passes_its_own_ci(tmp_path, helm):
    repository = Repository(tmp_path, helm)
    repository.commit()
    assert repository.ci().stderr == ""
    for environment in ("dev", "staging", "prod"):
        assert "0 resources changed" in repository.comment(environment)
    assert repository.run("git", "status", "--porcelain").stdout == ""


def test_a_chart_upgrade_from_the_broken_step_to_the_comment(repository):
    before = snapshot(repository.root / "rendered")
    repository.edit("charts/shop/templates/web.yaml", "name: server", "name: shop")
    assert "(log level) matched no resource" in repository.ci(status=1).stderr
    repository.run("./render.sh", status=1)
    assert snapshot(repository.root / "rendered") == before

    repository.edit("releases/shop.yaml", "container: server", "container: shop")
    assert "rendered/prod is stale" in repository.ci(status=1).stderr

    repository.run("./render.sh")
    repository.ci()
    assert "1 resource changed, 7 unchanged" in repository.comment("prod")
    assert "+        - name: shop\n" in repository.comment("prod")


@pytest.mark.parametrize(
    ("path", "old", "new", "message"),
    [
        ("profiles/replicated.yaml", "maxUnavailable: 1", "maxUnavailable: 2", "FAIL tests/replicated.test.yaml"),
        ("environments/prod.yaml", "replicas: 3", "replicas: 3\nloglevel: info", "[unused-variable]"),
        ("releases/policy.yaml", "policy, network,", "policy,", "[webhook-deadlock]"),
        ("rendered/prod/shop/deployment-web.yaml", "replicas: 3", "replicas: 4", "rendered/prod is stale"),
    ],
    ids=["a shared profile", "a misspelt variable", "a lock-out between releases", "an edited render"],
)
def test_ci_refuses(repository, path, old, new, message):
    repository.edit(path, old, new)
    done = repository.ci(status=1)
    assert message in done.stdout + done.stderr


def test_an_environment_comes_and_goes(repository):
    variables = repository.root / "environments/eu.yaml"
    variables.write_text("mirror: mirror.eu.example.com\nreplicas: 1\n")
    repository.run("./render.sh")
    repository.ci()
    assert "6 added" in repository.comment("eu")
    variables.unlink()
    assert "one directory for each environment" in repository.ci(status=1).stderr


def test_a_removed_release_loses_its_files(repository):
    (repository.root / "releases/shop.yaml").unlink()
    repository.run("./render.sh")
    assert not list(repository.root.glob("rendered/prod/shop/*"))
    assert list(repository.root.glob("rendered/prod/policy/*"))
