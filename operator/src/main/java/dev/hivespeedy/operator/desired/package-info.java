/**
 * Builds the objects that a table should have in the cluster, as pure functions of the resource.
 */
package dev.hivespeedy.operator.desired;
