package dev.hivespeedy.e2e.promises;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.hivespeedy.api.HiveSpeedyTable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What another project can compile against in the resource's package. */
final class JavaNames {
  private static final String API = HiveSpeedyTable.class.getPackageName();

  private JavaNames() {}

  static List<String> today() {
    return types()
        .flatMap(JavaNames::namesOf)
        .map(line -> line.replace(API + ".", "").replaceAll("\\bjava\\.(lang|util)\\.", ""))
        .toList();
  }

  static Stream<Class<?>> types() {
    return new ClassFileImporter()
        .withImportOption(new ImportOption.DoNotIncludeTests()).importPackages(API).stream()
            .filter(type -> type.getPackageName().equals(API))
            .<Class<?>>map(JavaClass::reflect)
            .filter(JavaNames::isVisible);
  }

  private static boolean isVisible(Class<?> type) {
    return isVisible(type.getModifiers())
        && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  private static Stream<String> namesOf(Class<?> type) {
    List<String> names = new ArrayList<>(List.of(type.isInterface() ? "interface" : "class"));
    Stream.concat(
            Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
        .forEach(parent -> names.add("is a " + parent.getTypeName()));
    visible(type.getDeclaredFields()).map(Field::toGenericString).forEach(names::add);
    if (!type
        .isRecord()) { // A record's constructor changes with its fields, so its builder is promised
      // instead.
      visible(type.getDeclaredConstructors()).map(Constructor::toGenericString).forEach(names::add);
    }
    visible(type.getDeclaredMethods())
        .filter(method -> !Set.of("equals", "hashCode", "toString").contains(method.getName()))
        .map(Method::toGenericString)
        .forEach(names::add);
    return names.stream()
        .map(name -> type.getName() + ": " + name.replace(type.getName() + ".", ""));
  }

  private static <T extends Member> Stream<T> visible(T[] members) {
    return Stream.of(members).filter(each -> isVisible(each.getModifiers()) && !each.isSynthetic());
  }
}
