<?xml version="1.0" encoding="UTF-8"?>
<client reference="garage-1">
  <coordonnees><raison_sociale>Garage du Lac</raison_sociale><ville>Annecy</ville></coordonnees>
  <annonce id="9001">
    <reference>VO-1</reference>
    <titre>Peugeot 308 1.2 PureTech 130 Allure</titre>
    <photos><photo>https://example.com/1.jpg</photo><photo>https://example.com/2.jpg</photo></photos>
    <vehicule>
      <marque>Peugeot</marque><modele>308</modele><energie>Essence</energie><boite_de_vitesse>Manuelle</boite_de_vitesse>
      <kilometrage>52300</kilometrage><date_premiere_mise_en_circulation>17/06/2020</date_premiere_mise_en_circulation>
      <puissance unite="ch">130</puissance><puissance_fiscale>7</puissance_fiscale><nb_portes>5</nb_portes><couleur_exterieure>Gris</couleur_exterieure>
      <equipements><equipement>GPS</equipement><equipement>Radar de recul</equipement></equipements>
    </vehicule>
    <offre><prix devise="EUR">15490</prix></offre>
  </annonce>
  <annonce id="9002">
    <reference>VO-2</reference>
    <vehicule><marque>Renault</marque><modele>Clio</modele><version>1.5 dCi 90 Zen</version><immatriculation>AB-123-CD</immatriculation></vehicule>
    <offre><prix devise="EUR">8900</prix></offre>
  </annonce>
</client>
