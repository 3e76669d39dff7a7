import threading

from speechgrid.pipeline import executors


def test_a_worker_that_loads_a_large_model_is_not_restarted(tmp_path):
    workers = executors.Workers(2, None, meanwhile=lambda: None)
    with workers.started(1):
        list(workers.run("support.stages:load_a_model", tmp_path, [[0], [400_000_000], [0]]))
    assert len(list(tmp_path.iterdir())) == 1


def test_a_process_with_another_thread_is_not_forked():
    done = threading.Event()
    threading.Thread(target=done.wait).start()
    try:
        assert not executors._can_fork()
    finally:
        done.set()
