layer(analysis io)
