package dev.loci.setup;

import dev.loci.disk.Jars;
import dev.loci.disk.Publisher;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.Path;

/**
 * The JVM leaves classes compiled for Java 5 out of its start-up cache, since they have no stack maps. Picocli's are, and
 * loading them took a tenth of a second at every start.
 */
final class OldJars {
    private OldJars() {}

    /** For picocli, a copy with the same code and with stack maps; any other jar as it is. */
    static Path withStackMaps(Path jar, Path folder, Publisher publisher) throws IOException {
        if (!String.valueOf(jar.getFileName()).startsWith("picocli-")) {
            return jar;
        }
        return Jars.rewrite(
                jar,
                (name, bytes) -> name.startsWith("picocli/") && name.endsWith(".class") ? renewed(bytes) : bytes,
                folder,
                publisher);
    }

    static byte[] renewed(byte[] oldClass) {
        ClassTransform asJava7 = (builder, element) -> builder.with(
                element instanceof ClassFileVersion ? ClassFileVersion.of(ClassFile.JAVA_7_VERSION, 0) : element);
        ClassFile files = ClassFile.of(ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
        return files.transformClass(
                files.parse(oldClass),
                asJava7.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)));
    }
}
