fn soften(at: ptr<function, Fragment>) {}
