<?xml version="1.0"?>
<?mso-application progid="Excel.Sheet"?>
<!-- The workbook of make.py in Excel 2003 XML, written out here as LibreOffice needs Java for it. -->
<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
 <Styles>
  <Style ss:ID="code"><NumberFormat ss:Format="00000"/></Style>
  <Style ss:ID="off"><NumberFormat ss:Format="0%"/></Style>
  <Style ss:ID="price"><NumberFormat ss:Format="&quot;$&quot;#,##0.00"/></Style>
  <Style ss:ID="fee"><NumberFormat ss:Format="[$€-407]0"/></Style>
  <Style ss:ID="hours"><NumberFormat ss:Format="[h]:mm"/></Style>
  <Style ss:ID="day"><NumberFormat ss:Format="Short Date"/></Style>
 </Styles>
 <Worksheet ss:Name="Rates"><Table>
  <Column ss:Index="2" ss:StyleID="code"/><Column ss:Index="10" ss:Hidden="1"/>
  <Row>
   <Cell><Data ss:Type="String">Depot</Data></Cell><Cell><Data ss:Type="String">Code</Data></Cell>
   <Cell><Data ss:Type="String">Off</Data></Cell><Cell><Data ss:Type="String">Price</Data></Cell>
   <Cell><Data ss:Type="String">Fee</Data></Cell><Cell><Data ss:Type="String">Transit</Data></Cell>
   <Cell><Data ss:Type="String">From</Data></Cell><Cell><Data ss:Type="String">Terms</Data></Cell>
   <Cell><Data ss:Type="String">Total</Data></Cell><Cell><Data ss:Type="String">Cost</Data></Cell>
  </Row>
  <Row>
   <Cell ss:MergeDown="1"><Data ss:Type="String">成都</Data></Cell>
   <Cell><Data ss:Type="Number">601</Data></Cell>
   <Cell ss:StyleID="off"><Data ss:Type="Number">0.12</Data></Cell>
   <Cell ss:StyleID="price"><Data ss:Type="Number">1200.5</Data></Cell>
   <Cell ss:StyleID="fee"><Data ss:Type="Number">100</Data></Cell>
   <Cell ss:StyleID="hours"><Data ss:Type="DateTime">1900-01-01T12:00:00.000</Data></Cell>
   <Cell ss:StyleID="day"><Data ss:Type="DateTime">2025-03-01T00:00:00.000</Data></Cell>
   <Cell ss:HRef="https://example.org/1.pdf"><Data ss:Type="String">Open</Data></Cell>
   <Cell ss:MergeDown="1"><Data ss:Type="Number">3601.5</Data></Cell>
   <Cell><Data ss:Type="Number">1</Data></Cell>
  </Row>
  <Row>
   <Cell ss:Index="2"><Data ss:Type="Number">602</Data></Cell>
   <Cell ss:StyleID="off"><Data ss:Type="Number">0.125</Data></Cell>
   <Cell ss:StyleID="price"><Data ss:Type="Number">2401</Data></Cell>
   <Cell ss:Index="10"><Data ss:Type="Number">2</Data></Cell>
  </Row>
 </Table></Worksheet>
</Workbook>
