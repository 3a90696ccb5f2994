/** Hive's rules for types, and for converting and comparing their values. */
package dev.hivespeedy.sql.type;
