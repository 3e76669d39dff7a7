emotions: []
