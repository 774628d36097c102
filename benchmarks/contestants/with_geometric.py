"""The paper's WPNet in PyTorch Geometric, with the shapes and the triplets of one of Relator's presets.

Its graphs are built beforehand. It masks neither padding in the LSTM nor false negatives in the loss,
which would slow it.
"""

from itertools import cycle
from types import SimpleNamespace

import torch
from torch import nn
from torch.nn import functional

# PyTorch no longer has this, and PyTorch Geometric calls it on import, for classes that are not used here.
torch.jit.script = lambda unscripted: unscripted

from torch_geometric.data import Batch, Data
from torch_geometric.nn import GINEConv
from torch_geometric.nn.aggr import AttentionalAggregation
from torch_geometric.utils import to_dense_batch

from pytorch_peer import serve, trainer_of

STRIDE, DISTANCES, SINUSOIDS = 2, (1, 2), 7


def graph_of(word, chunk):
    nodes = max(1, -(-len(word) // STRIDE))
    chunks = torch.tensor(word + [0] * (chunk + STRIDE)).unfold(0, chunk, STRIDE)[:nodes]
    onward = [torch.arange(max(0, nodes - distance)) + torch.tensor([[0], [distance]]) for distance in DISTANCES]
    edges = torch.cat([*onward, *(edges.flip(0) for edges in onward)], 1)
    return Data(chunks=chunks, edge_index=edges, kinds=(edges[0] - edges[1]).abs() - 1, num_nodes=nodes)


def perceptron(width, outputs):
    return nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, outputs))


class Block(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.convolution = GINEConv(perceptron(width, width))
        self.gate, self.norm = nn.Linear(2 * width, width), nn.LayerNorm(width)

    def forward(self, x, edges, features):
        message = self.convolution(x, edges, features)
        return self.norm(x + torch.sigmoid(self.gate(torch.cat([x, message], 1))) * message)


class Network(nn.Module):
    def __init__(self, shape, generators):
        super().__init__()
        width, learned = shape.width, shape.letters == "learned"
        self.generators, self.along_nodes = generators, shape.recurrence == "nodes"
        self.letters = nn.Embedding(2 * generators + 1, width if learned else SINUSOIDS, padding_idx=generators)
        # A fixed table costs what the sinusoids would, whatever its values.
        self.letters.requires_grad_(learned)
        inputs = self.letters.embedding_dim * (shape.chunk if self.along_nodes else 1)
        self.lstm = nn.LSTM(inputs, width // 2, batch_first=True, bidirectional=True)
        self.edges = nn.Embedding(len(DISTANCES), width)
        self.blocks = nn.ModuleList(Block(width) for _ in range(shape.layers))
        self.global_token = nn.Parameter(torch.zeros(width)) if shape.global_token else None
        self.pooling = AttentionalAggregation(perceptron(width, 1), perceptron(width, shape.outputs))

    def forward(self, graphs):
        letters = self.letters(graphs.chunks + self.generators)  # [nodes, chunk, features]
        if self.along_nodes:
            dense, mask = to_dense_batch(letters.flatten(1), graphs.batch, batch_size=graphs.num_graphs)
            x = self.lstm(dense)[0][mask]
        else:
            x = torch.cat(tuple(self.lstm(letters)[1][0]), 1)
        features = self.edges(graphs.kinds)
        for block in self.blocks:
            x = block(x, graphs.edge_index, features)
        x = x if self.global_token is None else x + self.global_token
        return functional.normalize(self.pooling(x, graphs.batch, dim_size=graphs.num_graphs))


def prepare(work):
    settings, size = work.settings, work.settings["batch"]
    shape, contrast = SimpleNamespace(**settings["model"]["graph"]), SimpleNamespace(**settings["contrast"])
    network = Network(shape, settings["model"]["generators"]).to(work.device)

    def batch_of(triplets):
        words = [triplet[part] for part in ["anchor", "positive", "negative"] for triplet in triplets]
        graphs = Batch.from_data_list([graph_of(word, shape.chunk) for word in words]).to(work.device)
        trivial = torch.tensor([triplet["trivial"] for triplet in triplets] * 2, device=work.device)
        return (graphs, trivial / trivial.sum().clamp(min=1)), sum(map(len, words))

    def loss_of(batch):
        graphs, shares = batch
        embeddings = network(graphs)
        logits = embeddings[:size] @ embeddings[size:].T / contrast.temperature
        spread = (embeddings[: 2 * size] - shares @ embeddings[: 2 * size]).square().sum(1)
        return (
            functional.cross_entropy(logits, torch.arange(size, device=work.device))
            + contrast.gravity * shares @ spread
        )

    train = trainer_of(network, work, loss_of)
    batches = cycle([batch_of(work.triplets[first : first + size]) for first in range(0, len(work.triplets), size)])

    def step():
        batch, letters = next(batches)
        train(batch)
        return letters

    return step


serve(prepare)
