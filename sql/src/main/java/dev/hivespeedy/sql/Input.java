package dev.hivespeedy.sql;

import dev.hivespeedy.table.DataType;

/** A name that an expression may use. Expressions match it in any letter case. */
public record Input(String name, DataType type) {}
