schema: 1
id: cuda-after-fork
title: A forked worker tried to use CUDA
severity: error
symptoms:
  - 'Cannot re-initialize CUDA in forked subprocess'
  - pattern: 'CUDA error: initialization error|cudaErrorInitializationError|CUDA initialized before forking'
    failure.functions: [_worker_loop, _bootstrap, _launch]
message: >-
  The parent process had started CUDA before it forked this worker, and CUDA does not survive a
  fork. The workers have to be started with the `spawn` method.
seen: |
  RuntimeError: Cannot re-initialize CUDA in forked subprocess. To use CUDA with multiprocessing, you must use the 'spawn' start method
explanation: |
  On Linux, Python before 3.14 makes a worker by copying the running process. The copy inherits the
  driver's state but cannot use it. Very little is needed to start CUDA in the parent:
  `torch.cuda.is_available()` does it, and some packages call that when imported. So the same
  program may work on macOS, or before an upgrade.
ignore: Never; the worker stopped.
remedies:
  - set: {VLLM_WORKER_MULTIPROC_METHOD: spawn}
    when: {failure.packages: vllm}
    text: Let vLLM spawn its workers.
  - text: >-
      Call `multiprocessing.set_start_method("spawn")` first, under `if __name__ == "__main__":`, or
      give the DataLoader `multiprocessing_context="spawn"`.
  - text: >-
      Keep CUDA on one side of the fork: let a Dataset return CPU tensors, and under gunicorn or
      Celery load the model in the worker, without `--preload`.
references:
  - https://github.com/vllm-project/vllm/issues/7151
  - https://github.com/lm-sys/FastChat/issues/3507
basis: reported
tests:
  - {expect: match, log: "RuntimeError: Cannot re-initialize CUDA in forked subprocess.", says: spawn}
  - expect: match
    log: |
      Traceback (most recent call last):
        File "/e/lib/python3.11/site-packages/vllm/worker/worker.py", line 166, in init_device
      RuntimeError: Cannot re-initialize CUDA in forked subprocess.
    says: VLLM_WORKER_MULTIPROC_METHOD=spawn
  - {expect: clear, log: "RuntimeError: Expected all tensors to be on the same device"}
