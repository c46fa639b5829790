"""Times one of the framework's workloads: python -m tests.benchmarks.measure MODULE WORKLOAD [SIZE...]"""

import json
import sys
from importlib import import_module

from tests.benchmarks.harness import WORKLOADS

if __name__ == "__main__":
    module, name, *chosen = sys.argv[1:]
    import_module(f"tests.benchmarks.{module}")
    function, sizes, unit = WORKLOADS[name]
    for size in map(int, chosen or sizes):
        print(json.dumps({"peer": "framework", "workload": name, "size": size, unit: round(function(size), 2)}))
