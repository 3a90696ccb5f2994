/** ORC files, joined from stripes. */
package dev.hivespeedy.format.orc;
