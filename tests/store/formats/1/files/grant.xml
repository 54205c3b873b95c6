<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE us-patent-grant SYSTEM "us-patent-grant-v47.dtd" [ ]>
<us-patent-grant lang="EN">
<us-bibliographic-data-grant>
<publication-reference><document-id><country>US</country><doc-number>11222333</doc-number>
<kind>B2</kind><date>20220111</date>
</document-id></publication-reference>
<classifications-ipcr><classification-ipcr><section>F</section><class>25</class>
<subclass>B</subclass><main-group>30</main-group><subgroup>02</subgroup>
</classification-ipcr></classifications-ipcr>
<invention-title>Hop dryer&#x2014;heated</invention-title>
<us-references-cited><us-citation><patcit><document-id><country>US</country><doc-number>7111222</doc-number><name>Three</name><date>20060900</date></document-id></patcit><category>cited by examiner</category></us-citation>
<us-citation><nplcit><othercit>A <i>handbook</i> of kilns.
</othercit></nplcit><category>cited by applicant</category></us-citation></us-references-cited>
<us-parties><inventors><inventor><addressbook><last-name>One</last-name><first-name>A</first-name>
</addressbook></inventor></inventors></us-parties>
<assignees><assignee><addressbook><orgname>North Dryers</orgname></addressbook>
</assignee></assignees>
</us-bibliographic-data-grant>
<abstract><p>A dryer.</p></abstract>
<description><heading>FIELD</heading><p>It frees CO<sub>2</sub>.</p></description>
<claims>
<claim num="00001"><claim-text>1. A dryer with:<claim-text>a brass escapement.</claim-text>
</claim-text></claim>
<claim num="00002"><claim-text>2. The dryer of <claim-ref>claim 1</claim-ref>.</claim-text></claim>
</claims>
</us-patent-grant>
