<?xml version="1.0" encoding="UTF-8"?>
<!-- A project that depends on aztopo alone, and so must inherit neither JUnit nor the Azure SDK.
     Run `mvn install` in aztopo's root first. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>aztopo-bare-consumer</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>io.github.aztopo</groupId>
      <artifactId>aztopo</artifactId>
      <version>0.2.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Fails if aztopo is not installed. The list below would then pass for want of anything to judge. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <goals>
              <goal>resolve</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <version>3.7.0</version>
        <executions>
          <execution>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <bannedDependencies>
                  <message>aztopo brings a dependency that is not on this list.</message>
                  <excludes>
                    <exclude>*:*</exclude>
                  </excludes>
                  <includes>
                    <include>io.github.aztopo:aztopo</include>
                    <include>com.google.guava:guava</include>
                    <include>com.google.guava:failureaccess</include>
                    <include>com.google.guava:listenablefuture</include>
                    <include>com.google.errorprone:error_prone_annotations</include>
                    <include>com.google.j2objc:j2objc-annotations</include>
                    <include>org.jspecify:jspecify</include>
                    <include>com.fasterxml.jackson.core:jackson-annotations</include>
                    <include>com.fasterxml.jackson.core:jackson-core</include>
                    <include>com.fasterxml.jackson.core:jackson-databind</include>
                    <include>com.fasterxml.jackson.datatype:jackson-datatype-guava</include>
                    <include>com.fasterxml.jackson.datatype:jackson-datatype-jdk8</include>
                    <include>com.google.re2j:re2j</include>
                    <include>org.yaml:snakeyaml</include>
                  </includes>
                </bannedDependencies>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
