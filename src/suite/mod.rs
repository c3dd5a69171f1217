//! Attempts, parallelism, retries, shards, servers and signals, as one ordered stream of events.
