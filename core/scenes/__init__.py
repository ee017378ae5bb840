"""Rehearsing a conversation: scripts, the play of one, and its debrief."""
