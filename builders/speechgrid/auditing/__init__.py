"""The audit: is a dataset what its card says?"""
