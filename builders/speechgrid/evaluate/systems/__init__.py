"""The models that are run or asked to judge: a chat server, a Python function, or the cascade."""
