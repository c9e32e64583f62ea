<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE project [<!ENTITY shop "Shop > all">]>
<project xmlns:x="urn:x">
  <name>&shop; &amp; more</name>
  <properties>
    <java.version>17</java.version>
  </properties>
  <dependencies>
    <!-- For tests. -->
    <dependency>
      <artifactId>junit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <artifactId>guava</artifactId>
    </dependency>
    <dependency name="local" />
  </dependencies>
  <ItemGroup Condition="'$(A)' > 1">
    <Compile Include="a.cs" /><Compile Include="b.cs" />
    <Compile Include="c.cs" />
    <None Update="notes.txt" />
  </ItemGroup>
  <x:script><![CDATA[ if (a < b) </x:script> ]]></x:script>
</project>
