"""Hugging Face's GPT-2, trained or sampled from. No token is padding, and the batches are made beforehand."""

import torch
from transformers import GPT2Config, GPT2LMHeadModel, logging

from pytorch_peer import serve, trainer_of

# The letters and the prompt's tokens for n = 4.
VOCABULARY = 16


def gpt2(work, positions):
    config = GPT2Config(
        vocab_size=VOCABULARY,
        n_positions=positions,
        n_layer=work.layers,
        n_embd=work.width,
        n_head=work.width // 32,
        # The default is composed of several operations, and slower.
        activation_function="gelu",
        resid_pdrop=0.0,
        embd_pdrop=0.0,
        attn_pdrop=0.0,
        bos_token_id=None,
        eos_token_id=None,
        attn_implementation="sdpa",
    )
    return GPT2LMHeadModel(config).to(work.device)


def training(work):
    model = gpt2(work, work.length).train()
    forward = torch.compile(model) if work.compiled else model
    train = trainer_of(model, work, lambda tokens: forward(tokens, labels=tokens, use_cache=False).loss)
    tokens = torch.randint(VOCABULARY, (work.words, work.length), device=work.device)

    def step():
        train(tokens)
        return work.words * (work.length - 1)

    return step


def generation(work):
    model = gpt2(work, work.prompt + work.letters).eval()
    model = model.bfloat16() if work.precision == "bf16" else model
    prompts = torch.randint(VOCABULARY, (work.streams, work.prompt), device=work.device)

    @torch.inference_mode()
    def step():
        words = model.generate(prompts, max_new_tokens=work.letters, do_sample=True, top_p=0.9, top_k=0, use_cache=True)
        return words.cpu().numel() - prompts.numel()

    return step


logging.set_verbosity_error()
serve(lambda work: training(work) if work.task == "train" else generation(work))
