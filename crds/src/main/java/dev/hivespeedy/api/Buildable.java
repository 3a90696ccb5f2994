package dev.hivespeedy.api;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Generates a builder for a record at compile time, such as {@code TableSpecBuilder}, or {@code
 * FlinkSpecJobBuilder} for {@code FlinkSpec.Job}. Builders are part of the promised API, so the
 * options leave out every method that would change when the record gains a field.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.SOURCE)
@RecordBuilder.Template(
    options =
        @RecordBuilder.Options(
            addStaticBuilder = false,
            enableWither = false,
            enableGetters = false))
@interface Buildable {}
