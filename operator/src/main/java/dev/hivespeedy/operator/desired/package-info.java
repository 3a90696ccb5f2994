/** Builds the objects that a table should own, as pure functions of the resource. */
package dev.hivespeedy.operator.desired;
