/**
 * Calls users' own Hive UDFs from expressions. Start at {@link dev.hivespeedy.udf.HiveFunctions}.
 */
package dev.hivespeedy.udf;
