//! The word problem: equality and length in BS(1,2), in Artin groups and in any presented group.
