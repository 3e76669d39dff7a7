"""The engines that run on this machine, and what they share."""
