/** The {@code HiveSpeedyTable} resource as users write it, with absent fields defaulted. */
package dev.hivespeedy.api;
