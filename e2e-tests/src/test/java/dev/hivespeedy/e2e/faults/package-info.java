/** The fault run: real processes under a seeded script of faults, judged by Hive's reader. */
package dev.hivespeedy.e2e.faults;
