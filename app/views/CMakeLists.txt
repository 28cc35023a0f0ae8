layer(views settings)
