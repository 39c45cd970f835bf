"""What each viewer sees on the map, described as HTML that the module only places."""
