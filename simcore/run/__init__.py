"""Getting games played: the runner, the threads or cluster that it feeds, and the checkpoints that it leaves."""
