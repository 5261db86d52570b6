"""Helm 3 or 4, pointed at a scene's namespace, with a chart of its own."""

from support import POSTRENDER, call, postrender, tool


class Helm:
    def __init__(self, version, scene, directory, templates=""):
        self.version = version
        self.chart = directory / "chart"
        (self.chart / "templates").mkdir(parents=True)
        (self.chart / "Chart.yaml").write_text("{apiVersion: v2, name: app, version: 1.0.0}")
        self.write(templates)
        self._command = [tool(version), "--kubeconfig", scene.cluster.kubeconfig, "-n", scene.namespace]
        self._env = {**scene.cluster.env, "HOME": str(directory)}
        self._env["PATH"] = f"{tool(version).parent}:{self._env['PATH']}"
        if version == "helm4":
            postrender("setup", "helm", env=self._env)

    def __call__(self, *words, status=0):
        return call(*self._command, *words, env=self._env, status=status)

    def write(self, templates):
        (self.chart / "templates" / "all.yaml").write_text(templates)

    def post_renderer(self, argument):
        """The words that run postrender with this argument."""
        renderer = "postrender" if self.version == "helm4" else POSTRENDER
        return ["--post-renderer", renderer, f"--post-renderer-args={argument}"]
