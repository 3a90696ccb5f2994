/** What the build adds to the generated CRD, because annotations cannot say it. */
package dev.hivespeedy.table.crd;
