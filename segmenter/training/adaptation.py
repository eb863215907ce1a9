def adapt(*a):
    raise NotImplementedError
