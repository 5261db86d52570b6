- name: a new flag is one line, in the list's own style
  step: "args: {set: [--b=2]}"
  input: |
    apiVersion: v1
    kind: Pod
    metadata: {name: a}
    spec:
      containers:
        - name: c
          args:
            - "--a=1"  # first
          image: x
  diff: |
    +        - "--b=2"

- name: a flag keeps its place and form, and one copy stays
  step: "args: {set: [--level=debug, --v=4, --dash=-1]}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c, command: [app, --level], args: [info, --v=1, --dash, x, --level=warn, --v, 2]}]}}"
  changes: {Pod/a: {"spec.containers[0].args": [debug, --v=4, --dash=-1]}}

- name: a new flag joins the flags in command where there are no args
  step: "args: {set: [--b=2]}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c, command: [app, --a=1]}]}}"
  changes: {Pod/a: {"spec.containers[0].command": [app, --a=1, --b=2]}}

- name: a command without flags gets args
  step: "args: {set: ['--b 2']}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c, command: [app]}]}}"
  changes: {Pod/a: {"spec.containers[0].args": [--b, "2"]}}

- name: a new flag goes after positional args
  step: "args: {set: [--b=2]}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c, command: [app, --a=1], args: [serve]}]}}"
  changes: {Pod/a: {"spec.containers[0].args": [serve, --b=2]}}

- name: a new flag goes before a double dash
  step: "args: {set: [--b=2]}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c, args: [--a=1, --, file]}]}}"
  changes: {Pod/a: {"spec.containers[0].args": [--a=1, --b=2, --, file]}}

- name: an init wrapper's flags are not the program's
  step: "args: {set: [-g=2]}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c, command: [/sbin/tini, -g, --], args: [app]}]}}"
  changes: {Pod/a: {"spec.containers[0].args": [app, -g=2]}}

- name: one dash or two name the same long flag
  step: "args: {set: [--config=b]}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c, args: [-config=a]}]}}"
  changes: {Pod/a: {"spec.containers[0].args": [-config=b]}}

- name: first args replace the image's defaults, with a warning
  step: "args: {set: [--a]}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c}]}}"
  changes: {Pod/a: {"spec.containers[0].args": [--a]}}
  says: [image's default]

- name: append skips duplicates in either form
  step: "args: {append: [--peer=a, --peer=b, --peer=c]}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c, args: [--peer=a, --peer, b]}]}}"
  changes: {Pod/a: {"spec.containers[0].args": [--peer=a, --peer, b, --peer=c]}}

- name: remove takes every copy, or only certain values
  step: "args: {remove: [--a, '--peer=old*', --absent]}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c, args: [--a=1, --a, --peer, old1, --peer=new, --ab]}]}}"
  changes: {Pod/a: {"spec.containers[0].args": [--peer=new, --ab]}}

- name: a removal does not guess about the next word
  step: "args: {remove: [--verbose]}"
  input: &bare "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c, args: [--verbose, file, --x]}]}}"
  status: 1
  says: ["Pod a", "remove '--verbose *'", "switches: [--verbose]"]

- name: the next word is named as the value
  step: "args: {remove: ['--verbose *']}"
  input: *bare
  changes: {Pod/a: {"spec.containers[0].args": [--x]}}

- name: a boolean does not swallow the next word
  step: "args: {set: [--verbose=false]}"
  input: *bare
  status: 1
  says: ["set '--verbose false'"]

- name: a switch leaves the next word
  step: "args: {set: [--verbose=false], switches: --verbose}"
  input: *bare
  changes: {Pod/a: {"spec.containers[0].args": [--verbose=false, file, --x]}}

- name: a boolean word after a boolean flag is its value
  step: "args: {set: [--on=false]}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c, args: [--on, 'true']}]}}"
  changes: {Pod/a: {"spec.containers[0].args": [--on, "false"]}}

- name: a script is refused behind other options
  step: "args: {set: [--a=1]}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c, command: [/usr/bin/env, bash, -euo, pipefail], args: [-xc, app]}]}}"
  status: 1
  says: [shell script]

- name: several containers need a name
  step: "args: {set: [--a=1]}"
  input: &two "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {initContainers: [{name: setup, args: [x]}], containers: [{name: app, args: [x]}, {name: proxy}]}}"
  status: 1
  says: ["app, proxy", container]

- name: a name finds init containers too
  step: "args: {container: [set*, app], set: --a=1}"
  input: *two
  changes: {Pod/a: {"spec.initContainers[0].args": [x, --a=1], "spec.containers[0].args": [x, --a=1]}}

- name: each literal container must be found
  step: "args: {container: [app, proxi], set: --a=1}"
  input: *two
  status: 1
  says: ["no container 'proxi'", "nearest: container 'proxy' in Pod a"]

- name: a value is not a flag
  step: "args: {set: [--level, debug]}"
  input: *two
  status: 2
  says: ["'debug' is not a flag"]

- name: set refuses a repeated flag
  step: "args: {set: [--a=1, --a=2]}"
  input: *two
  status: 2
  says: [append]

- name: args of the wrong type
  step: "args: {set: [--a=1]}"
  input: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c, args: --b}]}}"
  status: 1
  says: ["spec.containers[0].args is a string, but must be a list"]

- {name: a script behind capital options, step: &b "args: {set: [--b=1]}", input: "{apiVersion: v1, kind: Pod, spec: {containers: [{command: [bash, -Eeuo, pipefail, -c, app]}]}}", status: 1, says: [script]}
- {name: a script for the image's shell, step: *b, input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [-c, exec app]}]}}", status: 1, says: [script]}
- {name: a script for PowerShell, step: *b, input: "{apiVersion: v1, kind: Pod, spec: {containers: [{command: [powershell.exe, -ExecutionPolicy, Bypass, -Command, app]}]}}", status: 1, says: [script]}
- {name: a setting is no script, step: *b, input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [-c, a = b]}]}}", prints: ["a = b, --b=1]"]}
- {name: a script's file takes flags, step: *b, input: "{apiVersion: v1, kind: Pod, spec: {containers: [{command: [sh, run.sh, -config=a]}]}}", prints: ["-config=a, --b=1]"]}
- {name: copies on both sides of a double dash, step: *b, input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [--b=2, --, child, --b=3]}]}}", status: 1, says: [before and after]}
- {name: a first flag goes before the program's double dash, step: *b, input: "{apiVersion: v1, kind: Pod, spec: {containers: [{command: [app], args: [run, --, file]}]}}", prints: ["[run, --b=1, --, file]"]}
- {name: but after a wrapper's, step: *b, input: "{apiVersion: v1, kind: Pod, spec: {containers: [{command: [wrap, --, app]}]}}", prints: ["[wrap, --, app], args: [--b=1]"]}
- {name: klog's flag has two spellings, step: "args: {set: [--v=5]}", input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [-v=2]}]}}", prints: ["[-v=5]"]}
- {name: a name to remove is a glob, step: "args: {remove: ['--feature-*']}", input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [--feature-a=1, --b, --feature-c]}]}}", prints: ["[--b]"]}
- {name: an empty list of containers is a miss, step: "args: {container: [], set: --a}", input: *two, status: 1, says: [matched no resource]}

- name: a flag and its value in one word stay one word
  step: "args: {set: [--mode=local]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: ['--mode sso', '--threads 1']}]}}"
  prints: ["['--mode local', '--threads 1']"]

- name: a level makes -v the same flag as --v
  step: "args: {set: [--v=5]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [-v, '2', --x]}]}}"
  prints: ["[-v, '5', --x]"]

- name: a removal of -v finds the level too
  step: "args: {remove: [-v]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [--v=2, --x]}]}}"
  prints: ["[--x]"]

- name: without a level -v is another flag
  step: "args: {set: [--v=5]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [-v, /data]}]}}"
  prints: ["[-v, /data, --v=5]"]

- name: a bare -v does not take the level away
  step: "args: {set: [-v]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [--v, '2']}]}}"
  prints: ["[--v, '2', -v]"]

- name: Java's options go before -jar, and the application's last
  step: "args: {set: [-Dmode=prod, --port=1, -Xmx1g]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{command: [java, -Da=b, -jar, app.jar]}]}}"
  prints: ["[java, -Da=b, -Dmode=prod, -Xmx1g, -jar, app.jar, --port=1]"]

- name: Java's options go before the main class
  step: "args: {set: [-Dmode=prod]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{command: [/opt/bin/java], args: [-cp, lib, $(OPTS), org.Main, serve]}]}}"
  prints: ["$(OPTS), -Dmode=prod, org.Main, serve]"]

- name: -jar is enough to tell Java
  step: "args: {append: [-javaagent:/a.jar]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [-jar, app.jar]}]}}"
  prints: ["app.jar]"]
  hides: ["[-jar"]

- name: Node's options go before the script
  step: "args: {set: [--max-old-space-size=512, --port=1]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{command: [tini, --, node, -r, hook, server.js]}]}}"
  prints: ["hook, --max-old-space-size=512, server.js, --port=1]"]

- name: Python's options go before the module
  step: "args: {set: [-u]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{command: [python3, -m, app]}]}}"
  prints: ["[python3, -u, -m, app]"]

- name: a value that is named like an interpreter is none
  step: "args: {set: [-Dx=1]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [--language, java, src]}]}}"
  prints: ["src, -Dx=1]"]

- name: items change where they stand, in either form
  step: "args: {setItems: ['--gates=B=false,D=true'], removeItems: --gates=A}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [--gates, 'A=true,B=true,C=true', --x]}]}}"
  prints: ["[--gates, 'B=false,C=true,D=true', --x]"]

- name: an item changes in the copy of the flag that has it
  step: "args: {setItems: ['--gates=A=false,C=true']}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: ['--gates=A=true', '--gates=B=true']}]}}"
  prints: ["['--gates=A=false', '--gates=B=true,C=true']"]

- name: a sign is the value of an item
  step: "args: {setItems: [--controllers=ttl], removeItems: [--controllers=job]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: ['--controllers=*,-ttl,-job']}]}}"
  prints: ["'--controllers=*,ttl,-job'"]

- name: a missing list is added, and an emptied one goes
  step: "args: {setItems: [--new=A=true], removeItems: ['--old=A,B=true', --absent=A, --kept=A=true]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: ['--old=A=1,B=true', --kept=A=false]}]}}"
  prints: ["[--kept=A=false, --new=A=true]"]

- name: items in a variable cannot be removed
  step: "args: {removeItems: [--gates=A]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: ['--gates=$(GATES)']}]}}"
  status: 1
  says: ["from a variable"]

- name: items need a value
  step: "args: {removeItems: [--gates]}"
  status: 2
  says: ["names no item"]

- name: a flag is set whole or by items
  step: "args: {set: [--gates=A], setItems: [--gates=B]}"
  status: 2
  says: ["both whole and by its items"]

- name: an item has one value
  step: "args: {setItems: ['--gates=A=true,A=false']}"
  status: 2
  says: ["set twice"]

- name: items may be split by the commas of a YAML list
  step: "args: {setItems: [--gates=A=true,B=false, --controllers=*,-ttl]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [--x]}]}}"
  prints: ['[--x, "--gates=A=true,B=false", "--controllers=*,-ttl"]']

- name: a main class is not the value of the option before it
  step: "args: {set: [-XX:+UseG1GC], remove: [-server]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{command: [java, -server, org.Main]}]}}"
  prints: ['[java, "-XX:+UseG1GC", org.Main]']

- name: a flag after a subcommand's double dash may be an operand
  step: *b
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{command: [app, check, --, file]}]}}"
  status: 1
  says: ["before '--'"]

- name: a known launcher hands it to its program
  step: *b
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{command: [npm, start, --]}]}}"
  prints: ["args: [--b=1]"]

- name: npm would keep a flag from its script
  step: *b
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{command: [npm, start]}]}}"
  status: 1
  says: ["npm hands flags"]

- name: a word with several flags is not cut short
  step: *b
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: ['--b 0 --c 2']}]}}"
  status: 1
  says: ["shares one word"]

- name: a joined value that may hold other flags is replaced with a warning
  step: "args: {set: [--a=4]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{command: [app], args: ['--a=1 --b=2']}]}}"
  prints: ["--a=4"]
  says: ["--a shares one word with --b", overridden-value]

- name: such a value is removed with a warning
  step: "args: {remove: [--a]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{command: [app], args: ['--a=-1 --b', --c]}]}}"
  prints: ["[--c]"]
  says: ["--a shares one word with --b", overridden-value]

- name: such a value is no concern while it stays
  step: "args: {set: [--c=2]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{command: [app], args: ['--a=1 --b=2', --c=1]}]}}"
  prints: ["['--a=1 --b=2', --c=2]"]

- name: a value that is a list of flags is replaced quietly
  step: "args: {set: [--jvm-opts=-Xmx2g, --extra-args=--z]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{command: [app], args: ['--jvm-opts=-Xmx1g -Dx=y', '--extra-args=--x --y']}]}}"
  prints: ["--extra-args=--z"]

- name: a step that gives a value with flags in it knows the form
  step: "args: {set: ['--run=make --quiet']}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{command: [app], args: ['--run=make --silent']}]}}"
  prints: ["--run=make --quiet"]

- {name: a subcommand that is named like an interpreter, step: *b, input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [node, --b, x]}]}}", prints: ['[node, --b, "1"]']}
- {name: a value makes -u the script's, step: "args: {set: ['-u admin']}", input: "{apiVersion: v1, kind: Pod, spec: {containers: [{command: [python], args: [app.py]}]}}", prints: ["[app.py, -u, admin]"]}
- {name: a bare -v leaves a joined level alone, step: "args: {set: [-v]}", input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [--v=2]}]}}", prints: ["[--v=2, -v]"]}
- {name: exec starts another program, step: *b, input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [wrap, exec, --, app]}]}}", prints: ["app, --b=1]"]}
- {name: an interpreter is another program, step: *b, input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [wrap, run, --, node, a.js]}]}}", prints: ["a.js, --b=1]"]}
- {name: npm takes its own flags, step: "args: {set: [--omit=dev]}", input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [npm, start]}]}}", prints: ["start, --omit=dev]"]}

- name: a list in a word of its own that starts with a dash is not left behind
  step: "args: {setItems: [--controllers=job]}"
  input: "{apiVersion: v1, kind: Pod, spec: {containers: [{args: [--controllers, '-ttl,*']}]}}"
  status: 1
  says: ["its list or another flag"]
