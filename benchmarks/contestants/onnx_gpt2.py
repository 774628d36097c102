"""Writes a GPT-2 with random weights and a key-value cache, for onnxruntime. Arguments: file, layers, width.

It is made of onnxruntime's fused operators, as its optimiser for transformers would leave it.
"""

import sys

import numpy
import onnx
from onnx import TensorProto, helper, numpy_helper

VOCABULARY, POSITIONS, HEAD_SIZE = 16, 256, 32
FUSED = "com.microsoft"
path, layers, width = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
random, nodes, weights, heads = numpy.random.default_rng(0), [], [], width // HEAD_SIZE


def weight(*shape, mean=0.0):
    weights.append(numpy_helper.from_array(random.normal(mean, 0.02, shape).astype("float32"), f"weight{len(weights)}"))
    return weights[-1].name


def node(kind, *inputs, outputs=None, **attributes):
    outputs = outputs or [f"value{len(nodes)}"]
    nodes.append(helper.make_node(kind, inputs, outputs, **attributes))
    return outputs[0]


def add_and_normalize(x, update):
    """The sum of `x`, `update` and a bias; and its layer norm."""
    normalized, total = f"normalized{len(nodes)}", f"sum{len(nodes)}"
    parameters = weight(width, mean=1.0), weight(width), weight(width)
    node("SkipLayerNormalization", update, x, *parameters, outputs=[normalized, "", "", total], domain=FUSED)
    return total, normalized


def cache(name):
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, [2, 1, heads, f"{name}_length", HEAD_SIZE])


tokens, positions = (
    node("Gather", weight(VOCABULARY, width), "tokens"),
    node("Gather", weight(POSITIONS, width), "positions"),
)
x, normalized = add_and_normalize(tokens, positions)
for layer in range(layers):
    inputs = normalized, weight(width, 3 * width), weight(3 * width), "", f"past{layer}"
    outputs = [f"attended{layer}", f"present{layer}"]
    attended = node("Attention", *inputs, outputs=outputs, domain=FUSED, num_heads=heads, unidirectional=1)
    x, normalized = add_and_normalize(x, node("MatMul", attended, weight(width, width)))
    hidden = node("FastGelu", node("MatMul", normalized, weight(width, 4 * width)), weight(4 * width), domain=FUSED)
    x, normalized = add_and_normalize(x, node("MatMul", hidden, weight(4 * width, width)))
node("MatMul", normalized, weight(width, VOCABULARY), outputs=["logits"])

inputs = [helper.make_tensor_value_info(name, TensorProto.INT32, [1, "new"]) for name in ["tokens", "positions"]]
outputs = [helper.make_tensor_value_info("logits", TensorProto.FLOAT, [1, "new", VOCABULARY])]
pasts, presents = ([cache(f"{name}{layer}") for layer in range(layers)] for name in ["past", "present"])
graph = helper.make_graph(nodes, "gpt2", inputs + pasts, outputs + presents, weights)
versions = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
onnx.save(helper.make_model(graph, opset_imports=versions, ir_version=9), path)
