"""Compares the extension with PyTorch's own operator."""

import torch  # The extension needs its libraries, so it comes first.

# isort: split
import my_extension

for kind in (torch.float16, torch.float32, torch.float64):
    values = torch.randn(1000, 33, device="cuda", dtype=kind).t()
    torch.testing.assert_close(my_extension.swish(values), torch.nn.functional.silu(values))
print("The results are right.")
