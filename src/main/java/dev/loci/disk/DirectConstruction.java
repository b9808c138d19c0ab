package dev.loci.disk;

import java.lang.reflect.Constructor;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.ValueInstantiators;
import tools.jackson.databind.deser.std.StdValueInstantiator;
import tools.jackson.databind.introspect.AnnotatedConstructor;
import tools.jackson.databind.module.SimpleModule;

/**
 * Has Jackson call a record's constructor by plain reflection. Its own way generates classes for every record and adapts them anew at
 * each call, which a short command never earns back.
 */
final class DirectConstruction extends ValueInstantiators.Base {
    static SimpleModule module() {
        return new SimpleModule("direct construction") {
            @Override
            public void setupModule(SetupContext context) {
                context.addValueInstantiators(new DirectConstruction());
            }
        };
    }

    @Override
    public ValueInstantiator modifyValueInstantiator(
            DeserializationConfig config, BeanDescription.Supplier bean, ValueInstantiator usual) {
        return usual instanceof StdValueInstantiator standard
                        && standard.getWithArgsCreator() instanceof AnnotatedConstructor creator
                        && creator.getAnnotated().trySetAccessible()
                ? new Direct(standard, creator.getAnnotated())
                : usual;
    }

    private static final class Direct extends StdValueInstantiator {
        private final Constructor<?> constructor;

        Direct(StdValueInstantiator usual, Constructor<?> constructor) {
            super(usual);
            this.constructor = constructor;
        }

        @Override
        public Object createFromObjectWith(DeserializationContext context, Object[] arguments) {
            try {
                return constructor.newInstance(arguments);
            } catch (ReflectiveOperationException | IllegalArgumentException refused) {
                // Jackson words the error.
                return super.createFromObjectWith(context, arguments);
            }
        }
    }
}
